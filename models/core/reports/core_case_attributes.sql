select distinct
    dataset,
    report_key,
    covariate,
    value
from ({{ source_details('attribute') }}) as attributes
where value is not null
