{{ config(materialized='revertible_view') }}

-- Each covariate's mean in the two arms, as they are and as the strata weigh them.
{{ covariate_balance() }}
