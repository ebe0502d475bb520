{{ config(materialized='view') }}

-- Definitions may name a drug by brand or salt, so their names are mapped like any others.
select {{ clean_name('member') }} as name from {{ ref('int_group_members') }}
where kind = 'drug'
union
select {{ clean_name('atc_name') }} as name from {{ input_table('atc') }}
where length(atc_code) = 7
union
select {{ clean_name('drug') }} as name from {{ input_table('watchlist') }}
union
select {{ clean_name('comparator') }} as name from {{ input_table('watchlist') }}
union
select {{ clean_name('value') }} as name from {{ input_table('studies') }}
where covariate = 'drug'
union
select {{ clean_name('drug') }} as name from {{ input_table('known_effects') }}
union
select {{ clean_name('drug') }} as name from {{ input_table('reference_pairs') }}
