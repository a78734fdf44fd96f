/** Stands for a secret in all that is shown or saved. Sent back in a draft, it means "keep the stored value". */
export const MASK = '<hidden by signalbox>';

/** FRR takes any prefix of "password"; the rest are slips and other vendors' words. */
const PASSWORD = '(?:pas[sword]*|p[asword]{5,8}|pa?s?wd?|secret|md5)';

/** What leads up to a secret in FRR: BGP, LDP, IS-IS and terminal passwords, key chains, and OSPF and RIP keys. */
const FRR_SECRET_COMMAND = [
  `\\bn[eighbour]{2,9} +(?:\\S+ +)?${PASSWORD}`,
  '(?<=\\d[ \\t]{1,8})password',
  '(?:isis +password|area-password|domain-password) +(?:clear|md5)',
  'key-string',
  'authentication-key',
  'message-digest-key +\\d+ +md5',
  'authentication +string',
  'authentication +key-id +\\d+ +hash-algo +\\S+ +key',
  '(?<=^[ \\t!#]{0,80})(?:no +)?(?:enable +)?password',
]
  .join('|')
  .replaceAll(' +', '[ \\t]+');

/** A YAML field that has run into other text, as one with no space after its colon does. */
const RUN_IN_FIELD = '\\bpass?w(?:or)?d[ \\t]*[:=][ \\t]*';

/** Group 1 is the command and group 2 the secret. Not anchored, as FRR's errors and comments quote commands too. */
export const FRR_SECRET = new RegExp(
  `(${RUN_IN_FIELD}|(?:${FRR_SECRET_COMMAND})[ \\t]+)(?!<retracted>\\s*$)(\\S(?:.*\\S)?)`,
  'gim',
);

export function maskFrrText(text: string): string {
  return text.replace(FRR_SECRET, `$1${MASK}`);
}
