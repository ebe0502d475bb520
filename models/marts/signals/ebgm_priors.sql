select * from {{ ref('int_priors') }}
