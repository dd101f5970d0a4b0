# make gallery    makes the manual's pictures again

.PHONY: gallery

PICTURE = $(BUILD)/heartloop --quiet

gallery: all
	$(PICTURE) --size 400x300 -o docs/pictures/heart.gif
	$(PICTURE) spinner --size 96x96 --at 0.5 -o docs/pictures/spinner.png
	for name in card confetti wave; do $(PICTURE) $$name --size 200x150 -o docs/pictures/$$name.png || exit; done
	for name in hearts creature materials escher title turntable spikey highlights; do \
	  $(PICTURE) $$name --size 320x240 -o docs/pictures/$$name.png || exit; done
