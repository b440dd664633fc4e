import { strToU8, zipSync } from 'fflate';
import { cellAddress } from '../../src/main/files/tables/workbook/addresses';
import { exported, fileWith, newProject } from './earmark';

export function csv(...lines) {
  return fileWith('table.csv', `${lines.join('\n')}\n`);
}

/** The role of each column of the first sheet that is read. */
export function rolesIn({ sheets }) {
  const { columns } = sheets.find(({ isRead }) => isRead);
  return Object.fromEntries(columns.map(({ name, role }) => [name, role]));
}

export function notesIn(plans) {
  return plans.flatMap(({ sheets }) => sheets.flatMap(({ notes }) => notes)).join('\n');
}

/** A project with the responses r1, r2 and r3. */
export async function projectOfThree() {
  const { api, folder } = await newProject();
  const importFile = (path, options = {}) => api.call('import.run', { paths: [path], ...options });
  await importFile(csv('response_id,speaker_id,transcript', 'r1,s1,one', 'r2,s2,two', 'r3,s3,three'));

  /** Each rating as its filled cells: "r1 Ann 4". */
  async function ratings() {
    const rows = await exported(api, 'ratings');
    return rows.map((row) => Object.values(row).filter(Boolean).join(' '));
  }
  return { api, folder, importFile, ratings };
}

/** Text, a number, null, `{ value, format }`, or `{ xml }` with a cell's own attributes and content. */
function cellXml(cell, address, formats) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  if (cell.xml) return `<c r="${address}"${cell.xml}</c>`;
  return `<c r="${address}" s="${formats.push(cell.format)}"><v>${cell.value}</v></c>`;
}

function sheetXml({ rows, merges = [], hiddenLines = [], moreRows = '' }, formats) {
  const rowsXml = rows.map((cells, index) => {
    const line = index + 1;
    const content = cells.map((cell, column) => cellXml(cell, cellAddress(line, column), formats));
    return `<row r="${line}"${hiddenLines.includes(line) ? ' hidden="1"' : ''}>${content.join('')}</row>`;
  });
  const mergesXml = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `<worksheet><sheetData>${rowsXml.join('')}${moreRows}</sheetData><mergeCells>${mergesXml}</mergeCells></worksheet>`;
}

/** A format is a pattern, or the number of a built-in one. */
function stylesXml(formats) {
  const idOf = (format, index) => (typeof format === 'number' ? format : 164 + index);
  const custom = formats.map((format, index) =>
    typeof format === 'string' ? `<numFmt numFmtId="${idOf(format, index)}" formatCode="${format}"/>` : '',
  );
  const styles = formats.map((format, index) => `<xf numFmtId="${idOf(format, index)}"/>`);
  return `<styleSheet><numFmts>${custom.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`;
}

/** The XML parts of a workbook, by their paths. */
export function workbookParts(sheets, { sharedStrings = '', properties = '' } = {}) {
  const formats = [];
  const related = (id, kind, target) =>
    `<Relationship Id="${id}" Type="relationships/${kind}" Target="${target}"/>`;
  const listed = sheets.map(
    ({ name = 'Sheet1', state = 'visible' }, index) =>
      `<sheet name="${name}" state="${state}" r:id="s${index}"/>`,
  );
  const relationships = [
    ...sheets.map((_, index) => related(`s${index}`, 'worksheet', `sheet${index}.xml`)),
    related('styles', 'styles', 'styles.xml'),
    related('strings', 'sharedStrings', '/xl/strings.xml'),
  ];
  return {
    ...Object.fromEntries(sheets.map((sheet, index) => [`xl/sheet${index}.xml`, sheetXml(sheet, formats)])),
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relationships.join('')}</Relationships>`,
    'xl/styles.xml': stylesXml(formats),
    'xl/strings.xml': `<sst>${sharedStrings}</sst>`,
  };
}

export function zipOf(parts) {
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(String(xml))])),
  );
}

export function workbookWith(sheets, options?) {
  return fileWith('book.xlsx', zipOf(workbookParts(sheets, options)));
}
