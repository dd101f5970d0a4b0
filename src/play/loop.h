/// What the window and the export alike ask of a loop, and how they cut it into frames.
#pragma once

#include <heartloop/draw/animation.h>

namespace heartloop {

/// Each throws a UsageError. The command line has checked its values already, but a program that calls the library
/// has not.
void requireRange(std::string_view name, double value, double least, double most);
void requireLoop(const Animation& animation, std::optional<double> fps, double moment);

/// N, where frame i shows the moment i / N.
[[nodiscard]] int framesInLoop(Seconds duration, double fps);

}  // namespace heartloop
