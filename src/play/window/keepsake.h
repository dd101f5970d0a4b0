/// Saving what a window shows, under a name that is not taken.
#pragma once

#include <heartloop/play/export.h>

namespace heartloop {

/// Exports to the first free name of heart.gif, heart-2.gif, heart-3.gif and so on, where `wanted` is heart.gif.
/// Returns that name. It replaces nothing, not even a file that appears while it works.
std::filesystem::path saveKeepsake(const Animation& animation, const std::filesystem::path& wanted,
                                   const ExportOptions& options);

}  // namespace heartloop
