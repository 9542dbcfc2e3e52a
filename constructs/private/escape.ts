// Terraform reads every string of its JSON as a template. This keeps users' text as text, and their tokens as tokens.
import { Token, Tokenization } from "cdktf";
import { Construct } from "constructs";
import { isRecord } from "../../src/schema/values";

// Terraform reads nothing as an expression or escape after a lone carriage return, so that becomes an expression too.
const EXPRESSION = /(\$\{TfToken\[[^\]]{1,200}\]\}|\r(?!\n))/;
const NUMBER_TOKEN = /-8\.10956\d{0,12}e\+298/g;
// cdktf's search for number tokens is quadratic in the length of such a run.
const LONG_RUN = /[-|\d.+]{128,}/g;

export function escapeText(text: string): string {
  // cdktf misses a number token that follows a dash, a dot or a digit.
  const parts = text.replace(NUMBER_TOKEN, asStringToken).split(EXPRESSION);
  if (parts.length === 1) return breakRuns(text.replace(/([$%])\{/g, "$1$1{"));
  return parts
    .map((part, index) =>
      index % 2 ? part.replace("\r", () => '${"\\r"}') : breakRuns(quoteSigns(part, index < parts.length - 1)),
    )
    .join("");
}

function asStringToken(digits: string): string {
  return Token.isUnresolved(Number(digits)) ? Token.asString(Number(digits)) : digits;
}

/** Beside a token `$${` will not do: cdktf takes it for the start of an expression. */
function quoteSigns(literal: string, beforeToken: boolean): string {
  return literal.replace(/[$%]+/g, (run: string, start: number) => {
    const next = literal[start + run.length];
    return next === "{" || (next === undefined && beforeToken) ? `\${"${run}"}` : run;
  });
}

function breakRuns(escaped: string): string {
  return escaped.replace(LONG_RUN, (run) => run.replace(/.{127}(?=.)/g, (piece) => `${piece}\${""}`));
}

/** Escapes every string and key of a plain value. */
export function escapeAll<T>(value: T): T {
  if (typeof value === "string") return escapeText(value) as T;
  if (Array.isArray(value)) return value.map(escapeAll) as T;
  if (!isRecord(value) || Tokenization.isResolvable(value) || Construct.isConstruct(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [escapeKey(key), escapeAll(item)])) as T;
}

export function escapeKey(key: string): string {
  // cdktf copies keys by assignment, which would lose this one.
  return key === "__proto__" ? `\${"${key}"}` : escapeText(key);
}

/** For the attributes that hold JSON as text. */
export function asJson(value: Readonly<Record<string, unknown>> | undefined): string | undefined {
  return value === undefined ? undefined : JSON.stringify(value);
}
