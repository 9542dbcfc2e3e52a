// Loaded into an app whose project lacks lettaform, cdktf or constructs. What it cannot find, it takes from us.
import Module, { type ResolveHook, register } from "node:module";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";
import { isAppPackage } from "./app-packages";

/** For `import`. Node loads this file again, in its thread for hooks, to call this. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!isAppPackage(specifier)) throw error;
    return next(specifier, { ...context, parentURL: import.meta.url });
  }
};

interface CommonJsLoader {
  _resolveFilename(request: string, parent: unknown, ...rest: unknown[]): string;
  _nodeModulePaths(folder: string): string[];
}

/** For `require`, which has no public hook on Node 20. */
function patchRequire(): void {
  const loader = Module as unknown as CommonJsLoader;
  const filename = fileURLToPath(import.meta.url);
  const ourselves = Object.assign(new Module(filename), { filename, paths: loader._nodeModulePaths(filename) });
  const original = loader._resolveFilename;
  loader._resolveFilename = (request, parent, ...rest): string => {
    try {
      return original.call(loader, request, parent, ...rest);
    } catch (error) {
      if (!isAppPackage(request)) throw error;
      return original.call(loader, request, ourselves, ...rest);
    }
  };
}

if (isMainThread) {
  patchRequire();
  register(import.meta.url);
}
