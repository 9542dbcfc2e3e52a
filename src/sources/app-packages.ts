/** What every app imports, and lettaform can lend to a project that has not installed it. */
export const APP_PACKAGES: readonly string[] = ["lettaform", "cdktf", "constructs"];

export function isAppPackage(specifier: string): boolean {
  return APP_PACKAGES.some((name) => specifier === name || specifier.startsWith(`${name}/`));
}
