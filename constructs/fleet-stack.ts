import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { LettaProvider, type LettaProviderProps } from "./letta-provider";

export interface FleetStackProps extends LettaProviderProps {}

/** A TerraformStack that holds a LettaProvider. */
export class FleetStack extends TerraformStack {
  public readonly provider: LettaProvider;

  public constructor(scope: Construct, id: string, props: FleetStackProps = {}) {
    super(scope, id);
    this.provider = new LettaProvider(this, "LettaProvider", props);
  }
}
