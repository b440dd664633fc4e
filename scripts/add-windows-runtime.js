/**
 * electron-builder's `afterPack` hook. ONNX Runtime needs the Visual C++ runtime, which a fresh Windows lacks, and whose own
 * installer needs an administrator. Node looks for a library's dependencies beside that library, so copies go there.
 */
import { copyFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

const RUNTIME_LIBRARIES = [
  'msvcp140.dll',
  'msvcp140_1.dll',
  'msvcp140_atomic_wait.dll',
  'vcruntime140.dll',
  'vcruntime140_1.dll',
];

export default function addWindowsRuntime({ electronPlatformName, appOutDir }) {
  if (electronPlatformName !== 'win32') return;
  const systemFolder = join(process.env.SystemRoot, 'System32');
  const nativeLibraries = readdirSync(appOutDir, { recursive: true }).filter((path) =>
    path.endsWith('.node'),
  );
  for (const folder of new Set(nativeLibraries.map((path) => dirname(path)))) {
    for (const name of RUNTIME_LIBRARIES) {
      copyFileSync(join(systemFolder, name), join(appOutDir, folder, name));
    }
  }
}
