select
    node,
    rule,
    probability,
    n_notes,
    n_positive
from {{ ref('note_tree_nodes') }}
where is_leaf
order by probability desc, node asc
