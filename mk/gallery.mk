# make gallery    makes the manual's pictures again

.PHONY: gallery

PICTURE = $(BUILD)/heartloop --quiet

gallery: all
	$(PICTURE) --size 400x300 -o docs/pictures/heart.gif
	$(PICTURE) spinner --size 96x96 --at 0.5 -o docs/pictures/spinner.png
	$(PICTURE) spikey --size 320x240 --at 0.17 -o docs/pictures/spikey.png
	for name in card confetti wave; do $(PICTURE) $$name --size 200x150 -o docs/pictures/$$name.png || exit; done
	for name in hearts creature materials escher title turntable highlights; do \
	  $(PICTURE) $$name --size 320x240 -o docs/pictures/$$name.png || exit; done
