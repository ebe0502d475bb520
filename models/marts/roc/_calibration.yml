models:
  - name: empirical_nulls
    description: >
      One row per dataset and method with an estimate for at least ten negative controls of
      `definitions/reference_pairs`. It says how far the method errs where there is no effect, and
      gives `estimates` its calibrated columns.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: method
        data_type: string
        description: The method, as in `estimates`.
      - name: n_controls
        data_type: bigint
        description: The negative controls with an estimate above 0.
      - name: null_mean
        data_type: double
        description: The mean of their log ratios. 0 means no bias.
      - name: null_sd
        data_type: double
        description: The standard deviation of their log ratios, beyond what chance explains.
      - name: z
        data_type: double
        description: The standard errors from the method's estimate to its lower limit.
      - name: n_sized_controls
        data_type: bigint
        description: >
          The positive controls with a `true_ratio` behind the next four columns. With 0, the error is
          taken to be the null's at every size of effect.
      - name: mean_intercept
        data_type: double
        description: The mean log estimate where the true ratio is 1.
      - name: mean_slope
        data_type: double
        description: Its rise with the true log ratio.
      - name: sd_intercept
        data_type: double
        description: The standard deviation of the log estimates, beyond chance, where the true ratio is 1.
      - name: sd_slope
        data_type: double
        description: Its rise with the size of the true log ratio.
