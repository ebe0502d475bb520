{%- set z = z_score() -%}

with

-- Only an unbroken run from the first draw is random: later notes may have been picked by hand.
in_order as (
    select label
    from {{ ref('review_sample') }}
    qualify not max(review_status = 'not reviewed') over (order by draw)
),

sampled as (
    select
        count(label) as n_sampled,
        count(*) filter (where label = 1) as n_sampled_bleeds
    from in_order
),

screened as (
    select
        count(*) filter (where not is_flagged) as n_unflagged,
        count(*) filter (where is_flagged and label = 1) as n_confirmed
    from {{ ref('screened_notes') }}
),

-- Wilson's interval for the share of unflagged notes that are bleeds.
shares as (
    select
        screened.*,
        sampled.*,
        sampled.n_sampled_bleeds * 1e0 / nullif(sampled.n_sampled, 0) as share,
        {{ z }} * {{ z }} / nullif(sampled.n_sampled, 0) as spread
    from screened
    cross join sampled
)

select
    n_unflagged,
    n_sampled,
    n_sampled_bleeds,
    n_unflagged * share as n_missed,
    {% for name, sign in [('lower', '-'), ('upper', '+')] %}
        n_unflagged * abs(
            share + spread / 2 {{ sign }} sqrt(spread * share * (1 - share) + spread * spread / 4)
        ) / (1 + spread) as n_missed_{{ name }},
    {% endfor %}
    n_confirmed
from shares
where n_unflagged > 0
