import { emptyList, sparseList } from "../ir/arrays.js";

/** The name of a value, without `%`. One of digits alone is a number, unless that would change its spelling. */
export type Name = string | number;

/** A number of more digits might be no index of an array, and is kept as a string. */
export const MAX_NAME_DIGITS = 9;

/** What each name stands for, in nested scopes. Numbers index an array, since most names are numbers. */
export class NameTable<T> {
  private readonly numbered = sparseList<T>();
  private readonly named = new Map<string, T | undefined>();
  /** The names that are bound, and what each stood for before. */
  private readonly bound = emptyList<Name>();
  private readonly hidden = emptyList<T | undefined>();
  /** How many names are bound: `release` goes back to an earlier count. */
  size: number = 0;

  get(name: Name): T | undefined {
    if (typeof name === "string") return this.named.get(name);
    return name < this.numbered.length ? this.numbered[name] : undefined;
  }

  /** For all scopes. */
  set(name: Name, meaning: T | undefined): void {
    if (typeof name === "string") this.named.set(name, meaning);
    else this.numbered[name] = meaning;
  }

  /** Until the scope is released, after which the name stands for `before`. */
  bind(name: Name, meaning: T, before: T | undefined): void {
    this.bound[this.size] = name;
    this.hidden[this.size++] = before;
    this.set(name, meaning);
  }

  release(size: number): void {
    while (this.size > size) this.set(this.bound[--this.size], this.hidden[this.size]);
  }
}
