<?xml version="1.0" encoding="utf-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-earmark-packet">
    <comment>Earmark packet</comment>
    <glob pattern="*.earmark-packet" />
  </mime-type>
  <mime-type type="application/x-earmark-return">
    <comment>Earmark return</comment>
    <glob pattern="*.earmark-return" />
  </mime-type>
</mime-info>
