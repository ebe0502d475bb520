"""Each measure in a sentence, for the place where a page first uses it."""

from collections.abc import Mapping
from typing import Any

from pvmart.pages import words
from pvmart.pages.small_counts import LEAST_SHOWN


def explain_measures(settings: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """By the name of its column, each measure's name and meaning under these settings."""
    interval = f"The interval is {words.level(settings['confidence_level'])}."
    strata = settings["adjust_for"]
    strata = words.listed([strata] if isinstance(strata, str) else strata).replace("_", " ")
    alike = f"among reports of the same {strata}, where known" if strata else "among all reports"
    log2 = "on the log2 scale: 0 is as expected, 1 is twice as many, and 2 four times"
    above = f"A signal has a lower limit above {settings['ic_threshold']}."
    return {
        "expected_adjusted": (
            "Expected",
            f"How many cases there would be if drug and event were unrelated, {alike}.",
        ),
        "ic_adjusted": (
            "Adjusted IC",
            f"The information component: cases over expected, {log2}. {interval} {above}",
        ),
        "ic": ("IC", f"The information component with no adjustment, {log2}. {interval} {above}"),
        "ic_lower": (
            "IC lower limit",
            f"The low end of the unadjusted information component's interval, {log2}. {above}",
        ),
        "explained_by": (
            "Explained by",
            "The signal does not stand once this drug, which is on the same reports, is "
            "allowed for.",
        ),
        "ic_delta": (
            "IC delta",
            "Cases after starting a drug, against those after other drugs and in the same "
            f"patients' past, {log2}. It ranks, and is not an effect size. {interval}",
        ),
        "ror": (
            "ROR",
            "The reporting odds ratio: the odds of the event in reports with the drug, over its "
            f"odds in the rest. 1 is no difference. It is not a risk, and allows for age, sex and "
            f"year only where it says adjusted. {interval}",
        ),
        "prr": (
            "PRR",
            "The proportional reporting ratio: the event's share of the drug's reports, over its "
            f"share of the rest. {interval}",
        ),
        "ebgm": (
            "EBGM",
            "Cases over expected as a ratio, pulled towards the usual when cases are few. "
            f"The interval is {words.level(settings['ebgm_level'])}.",
        ),
        "ratio": (
            "Ratio",
            "1 is no difference. In reports it is cases over expected, which is 2 to the power of "
            "the adjusted IC. In health records it comes from the design named, and that of the "
            f"self-controlled screen ranks but is not an effect size. {interval}",
        ),
        "risk_ratio": (
            "Adjusted risk ratio",
            "The risk in new users of the drug over that in new users of the comparator, once the "
            f"two are made alike by propensity score. {interval}",
        ),
        "omega": (
            "Omega",
            f"Cases with both drugs over what their separate effects would give, {log2}. "
            f"{interval}",
        ),
        "log2_or": (
            "Log2 odds ratio",
            "How much commoner (above 0) or rarer (below 0) the feature is than in the comparator: "
            "1 is twice the odds. Rare features are pulled towards 0. The interval is "
            f"{words.level(settings['key_feature_level'])}, and a key feature's lies wholly beyond "
            f"±{settings['key_feature_threshold']}.",
        ),
        "adjustment": (
            "After adjustment",
            "Whether the difference holds among reports of the same "
            f"{words.listed(settings['key_feature_adjust_for']).replace('_', ' ')}.",
        ),
        "standardised_difference": (
            "Difference",
            "The standardised difference between the two shares. Beyond ±0.1 is worth a look.",
        ),
        "weibull_shape": (
            "Weibull shape",
            f"Below 1, cases come early and then tail off. Above 1, they build up. {interval}",
        ),
        "auc": (
            "AUC",
            "The area under the curve: the chance that a known effect ranks above a non-effect. "
            "0.5 is chance, and 1 is perfect.",
        ),
        "standardised_partial_auc": (
            "Partial",
            f"The same, up to a false positive rate of {settings['roc_fpr_limit']} only.",
        ),
        "auroc": ("AUROC", "The chance that a bleed ranks above another note. 0.5 is chance."),
        "sensitivity": ("Sensitivity", "The share of the bleeds that are flagged."),
        "specificity": ("Specificity", "The share of the other notes that are not flagged."),
        "ppv": ("PPV", "The share of the flagged notes that are bleeds."),
        "verdict": (
            "Verdicts",
            "“Signal” is more cases than chance would give. “No signal” does not show that a drug "
            "is safe. “Too few” means that an effect could not have been seen. Notes have no "
            "comparator, so they give cases only.",
        ),
        "withheld": (
            f"<{LEAST_SHOWN}",
            f"Counts of 1 to {LEAST_SHOWN - 1} patients or notes are withheld, with what would "
            "reveal them.",
        ),
    }
