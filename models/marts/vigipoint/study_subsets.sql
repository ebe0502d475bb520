select
    study,
    dataset,
    subset,
    parent as parent_subset,
    comparator,
    n_subset,
    n_comparator,
    subset_definition,
    comparator_definition
from {{ ref('int_comparisons') }}
order by study, subset, comparator
