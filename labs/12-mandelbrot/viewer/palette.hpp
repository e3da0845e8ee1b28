// The viewer's colours. Change them as you like: no test of your tasks depends on them.
#pragma once

#include <cstdint>
#include <vector>

inline const std::vector<std::uint8_t> palette_colours = {
    6,   4,   28,  255,  // midnight
    12,  16,  72,  255,  // navy
    22,  66,  150, 255,  // blue
    40,  160, 205, 255,  // sky
    225, 245, 240, 255,  // foam
    255, 200, 70,  255,  // gold
    230, 95,  30,  255,  // ember
    120, 20,  70,  255,  // wine
};

constexpr float palette_density = 0.6f;
