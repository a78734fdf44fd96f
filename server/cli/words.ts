/** `NO_SUCH_NAME` as `no such name`. */
export function inWords(constant: string): string {
  return constant.toLowerCase().replaceAll('_', ' ');
}
