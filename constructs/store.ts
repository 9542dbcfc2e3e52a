import type { RemovableProps } from "./fleet-object";

/** What folders and archives have in common. */
export interface StoreProps extends RemovableProps {
  /**
   * What it is for.
   * @default - none
   */
  readonly description?: string;
  /**
   * The embedding model's handle.
   * @default - that of the first agent that uses it
   */
  readonly embedding?: string;
  /**
   * A raw embedding configuration, used in place of `embedding`.
   * @default - none
   */
  readonly embeddingConfig?: Record<string, unknown>;
  /**
   * Its former name. It is renamed in place.
   * @default - not renamed
   */
  readonly renamedFrom?: string;
}
