/** The two-sided p-value of Fisher's exact test on the table [[a, b], [c, d]]. */
export function fisherExact(a: number, b: number, c: number, d: number): number {
  const logFactorial = [0];
  for (let n = 1; n <= a + b + c + d; n++) logFactorial.push(logFactorial[n - 1]! + Math.log(n));
  const logChoose = (n: number, k: number): number => logFactorial[n]! - logFactorial[k]! - logFactorial[n - k]!;
  const chanceOf = (corner: number): number =>
    Math.exp(logChoose(a + b, corner) + logChoose(c + d, a + c - corner) - logChoose(a + b + c + d, a + c));

  // The margin lets in tables that are exactly as likely, but for rounding.
  const limit = chanceOf(a) * (1 + 1e-9);
  let p = 0;
  for (let corner = Math.max(0, a - d); corner <= a + Math.min(b, c); corner++) {
    if (chanceOf(corner) <= limit) p += chanceOf(corner);
  }
  return Math.min(1, p);
}
