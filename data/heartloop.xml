<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="heartloop" _label="Heartloop">

  <command arg="--root"/>

  <select id="scene">
    <option id="heart" _label="Beating heart"/>
    <option id="confetti" _label="Falling hearts" arg-set="confetti"/>
    <option id="wave" _label="Wave" arg-set="wave"/>
    <option id="hearts" _label="Hearts on a tiled floor" arg-set="hearts"/>
    <option id="creature" _label="Creature" arg-set="creature"/>
    <option id="spikey" _label="Spikey" arg-set="spikey"/>
  </select>

  <string id="text" _label="Message (beating heart only)" arg="--text %"/>

  <string id="background" _label="Background colour" arg="--background %"/>

  <number id="fps" type="slider" arg="--fps %" _label="Frame rate" _low-label="Low" _high-label="High"
          low="10" high="60" default="60"/>

  <_description>
A beating heart under a message of your own, and other seamless loops in 2D and 3D, all drawn on the processor.

To play a scene of your own, add its Lua file to the command line under Advanced.
  </_description>
</screensaver>
