import type * as z from 'zod';
import { InputError } from '../errors';
import type { YamlFile } from '../files/yaml';
import { type Flaw, type Path, validate } from '../validation/validate';
import { type Layer, mergeLayers } from './layers';

/** Checks merged settings, and traces each flaw back to the line that it came from. */
export class ConfigChecker {
  // A set, because a flaw in a suite shows again in each environment.
  private readonly problems = new Set<string>();
  private referencesAreUnresolved = false;

  constructor(
    private readonly file: string,
    private readonly yaml: YamlFile,
  ) {}

  report(path: Path, message: string): void {
    this.problems.add(`${this.file}:${this.yaml.locate(path).line}: ${message}`);
  }

  /** For environments that are not selected: a value that still holds `${NAME}` cannot be judged. */
  tolerateReferences(): void {
    this.referencesAreUnresolved = true;
  }

  check<Schema extends z.ZodType>(
    schema: Schema,
    layers: readonly Layer[],
    moreFlaws: (value: z.output<Schema>) => Flaw[] = () => [],
  ): z.output<Schema> | undefined {
    const checked = validate(schema, mergeLayers(layers));
    const flaws = (checked.flaws ?? moreFlaws(checked.value)).filter(
      ({ value }) => !(this.referencesAreUnresolved && typeof value === 'string' && value.includes('${')),
    );
    for (const flaw of flaws) {
      const depth = ({ path }: Layer): number => this.yaml.locate([...path, ...flaw.path]).depth - path.length;
      const source = layers.reduce((best, layer) => (depth(layer) >= depth(best) ? layer : best));
      this.report([...source.path, ...flaw.path], flaw.message);
    }
    return checked.flaws ? undefined : checked.value;
  }

  throwIfFlawed(): void {
    if (this.problems.size > 0) throw this.error();
  }

  /** A checked value that the next step cannot do without. */
  required<T>(value: T | undefined): T {
    if (value === undefined) throw this.error();
    return value;
  }

  private error(): InputError {
    return new InputError([...this.problems].join('\n'));
  }
}
