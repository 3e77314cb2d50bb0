from pytest import approx

from boxcar.export import plots
from boxcar.export.zone_plot import plot_zones
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind


def test_a_plot_shows_water_from_shore_to_shore_and_the_wind_with_its_speed():
    ground = [(0, 0), (10, 0), (14, -4), (26, -4), (30, 0), (60, 0)]
    track = Track.of("lake", ground, zones=[Water(5, 35, -1), Wind(40, 50, -12)])
    axes = plots.new_figure(8, 2).subplots()
    plot_zones(axes, track, track.length, bottom=-5)
    water, _wind = axes.collections
    assert water.get_paths()[0].get_extents().extents == approx([11, -4, 29, -1])
    assert [text.get_text() for text in axes.texts] == ["← 12 m/s"]
