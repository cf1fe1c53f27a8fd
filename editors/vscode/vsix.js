// A .vsix is a zip of the extension's folder, with two files of XML that describe it.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { strToU8, zipSync } from 'fflate';

const DECLARATION = '<?xml version="1.0" encoding="utf-8"?>';
const TYPES = {
  '.json': 'application/json',
  '.js': 'text/javascript',
  '.cjs': 'text/javascript',
  '.md': 'text/markdown',
};

const escaped = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

const asset = (type, name) =>
  `<Asset Type="Microsoft.VisualStudio.${type}" Path="extension/${name}" Addressable="true"/>`;

const describe = ({
  name,
  version,
  publisher,
  displayName,
  description,
  keywords,
  categories,
  engines,
}) => `${DECLARATION}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}"/>
    <DisplayName>${escaped(displayName)}</DisplayName>
    <Description>${escaped(description)}</Description>
    <Tags>${[...keywords, '__web_extension']}</Tags>
    <Categories>${categories}</Categories>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engines.vscode}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="workspace,web"/>
    </Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    ${asset('Code.Manifest', 'package.json')}
    ${asset('Services.Content.Details', 'README.md')}
    ${asset('Services.Content.License', 'LICENSE.txt')}
  </Assets>
</PackageManifest>
`;

const listTypes = (paths) => `${DECLARATION}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
  ${[...new Set(paths.map(extname))].map((end) => `<Default Extension="${end}" ContentType="${TYPES[end] ?? 'text/plain'}"/>`).join('\n  ')}
</Types>
`;

export function vsixOf(folder, manifest) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll('\\', '/'));
  return zipSync({
    'extension.vsixmanifest': strToU8(describe(manifest)),
    '[Content_Types].xml': strToU8(listTypes(paths)),
    ...Object.fromEntries(paths.map((path) => [`extension/${path}`, readFileSync(join(folder, path))])),
  });
}
