type Bundle = typeof import('./index.ts');

export function loadLocalWorlds(): Promise<Bundle> {
  return import(import.meta.resolve('#local'));
}
