import { canInstall, install } from "./install";

export default async function setup(): Promise<void> {
  if (canInstall()) await install();
  else console.warn("Skipping the tests that need OpenTofu, Terraform or Python: install micromamba.");
}
