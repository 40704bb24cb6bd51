const { apply } = Reflect

/** Puts a Proxy around one of the page's functions, which keeps its name, its length and its "native code" text. */
export function wrap<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  around: (call: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  owner[name] = new Proxy(owner[name] as () => unknown, {
    apply: (original, self, args) => around((given) => apply(original, self, given), args, self),
  }) as Owner[keyof Owner]
}
