// Prints a PATH that has the programs which rendering needs, having fetched them if need be.
import { pathWith } from './programs.ts';

console.log(pathWith('kustomize', 'helm'));
