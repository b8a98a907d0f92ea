// Jamb's built-in textures that are more than an opaque image.

textures/jamb/sky
{
	qer_editorimage textures/jamb/sky.tga
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	surfaceparm nomarks
	// Red, green, blue, strength, compass angle, elevation; then penumbra and samples.
	q3map_sunExt 1 0.93 0.8 140 235 48 2 8
	q3map_skylight 90 4
	skyparms - 512 -
	{
		map textures/jamb/sky.tga
		tcMod scale 2 2
		tcMod scroll 0.006 0.002
	}
}

textures/jamb/water
{
	qer_editorimage textures/jamb/water.tga
	qer_trans 0.75
	surfaceparm water
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	q3map_globaltexture
	cull none
	{
		map textures/jamb/water.tga
		blendFunc blend
		alphaGen const 0.75
		tcMod turb 0 0.02 0 0.15
		tcMod scroll 0.01 0.005
	}
}

textures/jamb/lamp
{
	qer_editorimage textures/jamb/lamp.tga
	surfaceparm nolightmap
	surfaceparm nomarks
	q3map_surfacelight 3000
	{
		map textures/jamb/lamp.tga
	}
}

textures/jamb/window_leaded
{
	qer_editorimage textures/jamb/window_leaded.tga
	surfaceparm nolightmap
	surfaceparm nomarks
	q3map_surfacelight 250
	{
		map textures/jamb/window_leaded.tga
	}
}

textures/jamb/window_stained
{
	qer_editorimage textures/jamb/window_stained.tga
	surfaceparm nolightmap
	surfaceparm nomarks
	q3map_surfacelight 300
	{
		map textures/jamb/window_stained.tga
	}
}
