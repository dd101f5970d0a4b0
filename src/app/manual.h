/// The list of options, written out for each of its readers.
#pragma once

#include <string>

namespace heartloop {

[[nodiscard]] std::string helpText();
[[nodiscard]] std::string manPage();
[[nodiscard]] std::string bashCompletion();

}  // namespace heartloop
