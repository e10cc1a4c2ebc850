import { existsSync } from 'node:fs';

export const USUAL_FILES = ['ninefold.yaml', 'config/ninefold.yaml'];

export function findConfigFile(): string | undefined {
  return USUAL_FILES.find((file) => existsSync(file));
}
