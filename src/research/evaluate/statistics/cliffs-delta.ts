/** The chance that a value of `a` exceeds one of `b`, less the chance of the reverse. */
export function cliffsDelta(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const others = Float64Array.from(b).sort();
  let [below, notAbove, balance] = [0, 0, 0];
  for (const value of Float64Array.from(a).sort()) {
    while (below < others.length && others[below]! < value) below += 1;
    while (notAbove < others.length && others[notAbove]! <= value) notAbove += 1;
    balance += below - (others.length - notAbove);
  }
  return balance / (a.length * b.length);
}

/** The area under the ROC curve, which is Cliff's delta on another scale. Ties count half. */
export function areaUnderCurve(positives: ArrayLike<number>, negatives: ArrayLike<number>): number {
  return (cliffsDelta(positives, negatives) + 1) / 2;
}
