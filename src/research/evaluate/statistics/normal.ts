/** The chance that a standard normal variable lies further from zero than `z`, accurate far into the tail. */
export function twoSidedNormal(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  if (x < 2.5) {
    let series = 0;
    for (let n = 1, term = x; n < 120; n += 2, term *= (x * x) / n) series += term;
    return 1 - 2 * density * series;
  }
  // Laplace's continued fraction, which keeps its precision where the series would cancel against 1.
  let fraction = x;
  for (let n = 200; n > 0; n--) fraction = x + n / fraction;
  return (2 * density) / fraction;
}
