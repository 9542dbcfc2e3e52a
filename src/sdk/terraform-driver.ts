// Takes a synthesized stack through OpenTofu or Terraform.
import { ENGINES, findBinary, type TerraformEngine } from "../engine/terraform/binary";
import { outputsIn } from "../engine/terraform/changes";
import { lastEngine } from "../engine/terraform/folder";
import { type Body, entriesOf, isCrossStackOutput, providerBody } from "../engine/terraform-json/document";
import { evaluateProvider } from "../engine/terraform-json/evaluate";
import { LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { FleetConfig } from "../schema/fleet";
import type { ProviderConfig } from "../schema/resources";
import { isPending, pendingId } from "../schema/values";
import type { SynthesizedStack } from "../sources/app";
import type { ChooseOptions } from "../targets/choose";
import type { AppOptions } from "./app-stacks";
import {
  type ApplyOptions,
  type DeployedResource,
  deployConfig,
  type PlanOptions,
  planConfig,
  resourcesOf,
} from "./fleet";
import { comingIn, notDeployedYet } from "./native-driver";
import type { Session } from "./session";
import type { Outputs, StackDriver, StackValues, Upstream } from "./stack-driver";
import type { SavedPlan, TerraformSession } from "./terraform-session";

export class TerraformDriver implements StackDriver {
  private announced = false;

  /** `reason` completes "because ...". */
  public constructor(
    private readonly stack: SynthesizedStack,
    private readonly session: Session,
    private readonly app: AppOptions & { readonly engine?: TerraformEngine },
    private readonly reason: string,
  ) {}

  /** Only Terraform can evaluate it, so its checks wait for a plan. */
  public async check(): ReturnType<StackDriver["check"]> {
    return { ...this.valuesOf({}), diagnostics: this.stack.diagnostics };
  }

  public read(upstream: Upstream): Promise<StackValues> {
    return this.use(upstream, {}, async ({ cli }) => this.valuesOf(await cli.outputs()));
  }

  public async plan(upstream: Upstream, options: ApplyOptions): ReturnType<StackDriver["plan"]> {
    if (options.canary) {
      const [config, choice] = await this.fleetForCanary(upstream, options);
      return {
        ...(await this.read(upstream)),
        outputs: {},
        plan: (await planConfig(this.session, config, choice)).plan,
        awaits: [],
      };
    }
    return this.use(upstream, options, async (terraform) => {
      const { whole, fleets, summary } = await terraform.plan();
      const coming = fleets.flatMap(({ plan, config }) => [...comingIn(config, resourcesOf(plan, config))]);
      const values = this.valuesOf(outputsIn(whole.shown, (name) => this.pending(name)));
      return { ...values, coming: new Set(coming), plan: summary, awaits: this.awaited(upstream, options) };
    });
  }

  public async deploy(upstream: Upstream, options: ApplyOptions): ReturnType<StackDriver["deploy"]> {
    if (options.canary) {
      const [config, choice] = await this.fleetForCanary(upstream, options);
      return { ...(await this.read(upstream)), outputs: {}, result: await deployConfig(this.session, config, choice) };
    }
    const [awaited] = this.awaited(upstream, options);
    if (awaited) throw notDeployedYet(this.stack.name, awaited);
    return this.use(upstream, options, async (terraform) => {
      const [result, saved] = await terraform.deploy();
      const planned = outputsIn(saved.whole.shown, (name) => this.pending(name));
      const learned = result.status === "deployed" && isPending(JSON.stringify(planned));
      return {
        ...this.valuesOf(learned ? await terraform.cli.outputs() : planned),
        result: { ...result, resources: deployedIn(saved) },
      };
    });
  }

  /** Canaries are in no state: Terraform only evaluates the fleet, and the native engine deploys its copies. */
  private async fleetForCanary(
    upstream: Upstream,
    options: ApplyOptions,
  ): Promise<[FleetConfig, ApplyOptions & ChooseOptions]> {
    const { adopt, bestEffort, prefer, destroy } = options;
    // What production would lose is for its own deploy to ask about.
    const evaluating = { adopt, force: true, bestEffort, prefer, destroy };
    const { fleets } = await this.use(upstream, evaluating, (terraform) => terraform.plan());
    const [fleet, other] = fleets;
    if (!fleet || other)
      throw new LettaformError(`A canary needs the stack ${this.stack.name} to have one LettaProvider.`);
    if ([...fleet.examined.values()].some(({ unsure }) => unsure)) {
      throw new LettaformError(`A canary of ${this.stack.name} needs values that are known only after a deploy.`, {
        hint: "Deploy the resources that they come from first.",
      });
    }
    return [fleet.config, { ...options, driver: "native", declared: fleet.run.choice }];
  }

  private async use<T>(
    upstream: Upstream,
    options: ApplyOptions,
    work: (terraform: TerraformSession) => Promise<T>,
  ): Promise<T> {
    const { stack, session, reason } = this;
    const { engine, variables = {} } = this.app;
    if (!options.destroy) throwOnErrors(stack.diagnostics);
    const binary = findBinary(session.env, engine, lastEngine(stack));
    if (!binary) {
      const needed = engine ? ENGINES[engine] : "OpenTofu or Terraform";
      throw new LettaformError(`The stack ${stack.name} needs ${needed}, because ${reason}.`, {
        hint: `Install ${engine ? "it" : "one"}, so that \`${engine ?? "tofu` or `terraform"}\` is on the PATH.`,
      });
    }
    const message = `The stack ${stack.name} goes to ${ENGINES[binary.engine]}, because ${reason}.`;
    if (!this.announced) session.emit({ type: "diagnostic", diagnostic: { severity: "notice", message } });
    this.announced = true;

    const idleProvider = (): ProviderConfig | undefined => this.idleProvider();
    const inputs = { binary, stack, session, options, upstream, lent: this.lent(upstream), idleProvider };
    // On a command line other users could read them.
    const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [`TF_VAR_${name}`, value]));
    return (await import("./terraform-session")).TerraformSession.use(inputs, env, work);
  }

  private idleProvider(): ProviderConfig | undefined {
    if (Object.keys(providerBody(this.stack)).length === 0) return undefined;
    try {
      return evaluateProvider(this.stack, { env: this.session.env, variables: this.app.variables });
    } catch {
      // Attributes that only Terraform can evaluate were never the native engine's to deploy with.
      return undefined;
    }
  }

  /** The values of other stacks that this one reads, by stack and output. */
  private lent(upstream: Upstream): Map<string, Body> {
    const source = upstream.size > 0 ? JSON.stringify(this.stack.json) : "";
    const lent = [...upstream].map(([producer, { exports }]): [string, Body] => {
      const used = Object.entries(exports).filter(([name]) => source.includes(`-input-${producer}.outputs.${name}`));
      if (used.some(([, { sensitive }]) => sensitive)) {
        throw new LettaformError(
          `The stack ${this.stack.name} would keep a sensitive variable of ${producer} in its state.`,
          {
            hint: "Declare the variable in both stacks.",
          },
        );
      }
      return [producer, Object.fromEntries(used.map(([name, { value }]) => [name, value]))];
    });
    return new Map(lent);
  }

  private awaited(upstream: Upstream, { destroy }: PlanOptions): string[] {
    return destroy
      ? []
      : [...this.lent(upstream)].flatMap(([producer, values]) => (isPending(JSON.stringify(values)) ? producer : []));
  }

  private valuesOf(known: Outputs): StackValues {
    const all = entriesOf(this.stack.json.output).map(([name, declared]) => {
      const { value, sensitive } = known[name] ?? { value: this.pending(name), sensitive: Boolean(declared.sensitive) };
      // cdktf calls all that it adds sensitive.
      return [name, { value, sensitive: sensitive && !isCrossStackOutput(name) }] as const;
    });
    return {
      outputs: Object.fromEntries(all.filter(([name]) => !isCrossStackOutput(name))),
      exports: Object.fromEntries(all.filter(([name]) => isCrossStackOutput(name))),
    };
  }

  private pending(output: string): string {
    return pendingId(`${this.stack.name}/${output}`);
  }
}

function deployedIn({ fleets }: SavedPlan): DeployedResource[] {
  return fleets.flatMap(({ plan, config, run: { pass } }) => {
    const planned = resourcesOf(plan, config).filter(({ id }) => id !== undefined);
    const written = [...pass.written].map(([key, { kind, name, id, mark }]) => ({
      key,
      kind,
      name: mark?.name ?? name,
      id,
    }));
    return [...new Map([...planned, ...written].map((resource) => [resource.key, resource])).values()];
  });
}
