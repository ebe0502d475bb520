name: dbt_pvspark
macro-paths: [macros]
