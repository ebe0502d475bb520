-- For each watched pair: its ROR in all reports, under each usual restriction, and by regression.
with

pairs as (select * from {{ ref('int_watched_pairs') }}),

restricted as ({{ sensitivity_of('pairs', whole_population()) }})

select * from restricted

union all

select
    pairs.dataset,
    pairs.drug,
    pairs.event,
    10 as analysis_number,
    'logistic regression' as analysis,
    fits.adjusted_for as detail,
    restricted.n_both,
    restricted.n_drug,
    restricted.n_event,
    restricted.n_total,
    fits.ror,
    fits.ror_lower,
    fits.ror_upper,
    {{ is_ratio_signal('ror', 'fits.ror_lower', 'restricted.n_both') }} as is_ror_signal
from pairs
inner join restricted on {{ same_columns('pairs', 'restricted', ['dataset', 'drug', 'event']) }}
inner join {{ ref('int_regressions') }} as fits
    on pairs.drug_key = fits.drug_key and pairs.event_key = fits.event_key
where restricted.analysis_number = 1
order by dataset, drug, event, analysis_number
