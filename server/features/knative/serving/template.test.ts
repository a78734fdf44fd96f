import { expect, it } from 'vitest';
import { parseTemplate } from './template.ts';

const values = { Name: 'web', Domain: 'example.com', Labels: { team: 'red' }, Annotations: {} };

it.each([
  ['{{.Name}}.{{ .Domain }}', 'web.example.com'],
  ['{{index .Labels "team"}}-{{index .Annotations "team"}}', 'red-'],
  ['{{index .Labels "constructor"}}', ''],
  ['{{if index .Labels "team"}}{{if index .Labels "x"}}a{{else}}b{{end}}{{else}}c{{end}}', 'b'],
  ['{{.Name}}  {{- .Domain -}}\n', 'webexample.com'],
])('renders %s', (text, expected) => {
  const parsed = parseTemplate(text, ['Name', 'Domain']);
  expect('template' in parsed && parsed.template(values)).toBe(expected);
});

it.each(['{{.Nmae}}', '{{.Name', '{{if .Name}}a', '{{end}}', '{{printf "%s" .Name}}'])('refuses %s', (text) => {
  expect(parseTemplate(text, ['Name'])).toHaveProperty('fault');
});
