"""ALLCools' consensus clusters of `pcs.npy`, with its defaults. This runs in the peers' environment."""

import numpy as np
from ALLCools.clustering import ConsensusClustering

if __name__ == "__main__":
    clustering = ConsensusClustering(n_jobs=1)
    clustering.fit_predict(np.load("pcs.npy"))
    np.save("labels.npy", np.array(clustering.label, str))
