// Names for constructs and variables, each given out once.

const RESERVED = new Set(
  `app fleet arguments await break case catch class const continue debugger default delete do else enum eval export
  exports extends false finally for function global if implements import in instanceof interface let module new null
  package private process protected public require return static super switch this throw true try typeof undefined var
  void while with yield`.split(/\s+/),
);

export function camelCase(text: string): string {
  const words = text.match(/[\p{L}\p{Nd}]+/gu)?.filter((word) => /^[\p{ID_Continue}]+$/u.test(word)) ?? [];
  return words
    .map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word))
    .map((word, index) => (index ? word[0]?.toUpperCase() : word[0]?.toLowerCase()) + word.slice(1))
    .join("");
}

export class Identifiers {
  private readonly variables = new Set(RESERVED);
  private readonly ids = new Set(["LettaProvider"]);

  public variable(name: string, noun: string): string {
    const plain = camelCase(name);
    if (!/^\p{ID_Start}/u.test(plain)) return claim(this.variables, [camelCase(`${noun} ${name}`)], "");
    return claim(this.variables, [plain, camelCase(`${name} ${noun}`)], "");
  }

  public id(name: string, noun: string): string {
    const plain = name.replaceAll("/", "-");
    return claim(this.ids, [plain, `${plain}-${noun}`], "-");
  }
}

/** The first free choice, or else the last one with a number. */
export function claim(taken: Set<string>, choices: readonly string[], separator: string): string {
  let choice = choices.find((each) => !taken.has(each));
  for (let count = 2; choice === undefined || taken.has(choice); count++) {
    choice = `${choices.at(-1)}${separator}${count}`;
  }
  taken.add(choice);
  return choice;
}
