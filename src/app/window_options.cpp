#include <heartloop/window/window.h>

#include "app/option.h"

namespace heartloop {

OptionGroup windowOptionGroup() {
  using Text = std::string_view;
  return {"Window",
          {
              {"--fullscreen", "", "Fill the screen",
               [](Request& request, Text) { request.playOptions.fullscreen = true; }},
              {"--root", "", "Draw in XScreenSaver's window, or else on the root window",
               [](Request& request, Text) { request.playOptions.root = true; }},
              {"--window-id", "ID", "Draw in another program's window, given in decimal or as 0x and hex",
               [](Request& request, Text text) { request.playOptions.windowId = parseWindowId(text); }},
              {"--scene", "SCENE", "The scene as an option, for XScreenSaver's settings",
               [](Request& request, Text text) { request.scene = text; }},
          }};
}

}  // namespace heartloop
