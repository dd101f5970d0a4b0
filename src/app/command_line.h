/// From the program's arguments to a Request.
#pragma once

#include "app/option.h"

namespace heartloop {

inline constexpr std::string_view summary = "draws looping animations, plays them in a window and exports them";

[[nodiscard]] std::vector<OptionGroup> optionGroups();

/// `arguments` leaves out the program's name. Throws UsageError.
[[nodiscard]] Request parseCommandLine(std::vector<std::string> arguments);

}  // namespace heartloop
