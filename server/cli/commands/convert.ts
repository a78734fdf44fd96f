import type { Command } from 'commander';

export function addConvert(_program: Command): void {}
