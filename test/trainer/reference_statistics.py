"""Prints SciPy's and statsmodels' results for the cases on standard input."""

import json
import sys

import numpy as np
from scipy import stats
from statsmodels.stats.inter_rater import fleiss_kappa

cases = json.load(sys.stdin)
results = {
    "wilcoxon": [[float(value) for value in stats.wilcoxon(differences)] for differences in cases["wilcoxon"]],
    "cliff": [2 * stats.mannwhitneyu(a, b).statistic / (len(a) * len(b)) - 1 for a, b in cases["cliff"]],
    "fisher": [stats.fisher_exact([[a, b], [c, d]]).pvalue for a, b, c, d in cases["fisher"]],
    "fleiss": [fleiss_kappa(table) for table in cases["fleiss"]],
    "summary": [[np.std(values, ddof=1), *np.quantile(values, [0.025, 0.975])] for values in cases["summary"]],
}
print(json.dumps(results))
