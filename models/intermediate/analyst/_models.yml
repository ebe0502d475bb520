models:
  - name: int_gamma_quantiles
    description: >
      One row per probability and short range of shapes, with the curve of the Gamma quantile there.
      The macro `log2_gamma_quantile` reads it, so that analysts' macros need no Python.
    config:
      post_hook: "{{ pvmart.create_gamma_quantile(this) }}"
