/// Signals, as a request to stop.
#pragma once

#include <stop_token>

namespace heartloop {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a stop, so that work can tidy up. A closed pipe or a limit on file size
/// becomes an ordinary write error. Call it before any other thread starts.
[[nodiscard]] std::stop_token stopOnSignals();

}  // namespace heartloop
