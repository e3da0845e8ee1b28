// Cooperative groups, apart from clusters.
#pragma once

#include "gpulab_sim/groups/collectives.hpp"
