import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const rules = [
  [/\bvar\s/, 'use const or let'],
  [/[^=!]==[^=]|!=[^=]/, 'use === or !=='],
  [/\bconsole\.log\(/, 'remove console.log'],
  [/[ \t]$/, 'remove the trailing space'],
];

const files = ['src', 'test']
  .flatMap((dir) => readdirSync(dir, { recursive: true }).map((name) => join(dir, name)))
  .filter((file) => file.endsWith('.js'));

for (const file of files) {
  for (const [index, line] of readFileSync(file, 'utf8').split(/\r?\n/).entries()) {
    for (const [, advice] of rules.filter(([pattern]) => pattern.test(line))) {
      console.error(`${file}:${index + 1}: ${advice}`);
      process.exitCode = 1;
    }
  }
}
