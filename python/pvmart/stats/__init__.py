"""Statistics on NumPy arrays and Arrow tables."""

import scipy.linalg  # noqa: F401  Loaded first, so that the limit reaches SciPy's BLAS too.
from threadpoolctl import threadpool_limits

# The matrices are small, and a product's last digit depends on the number of threads. The limit is
# the whole process's, so setting it around one fit would change a model that runs alongside.
threadpool_limits(1, "blas")
