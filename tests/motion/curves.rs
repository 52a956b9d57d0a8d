//! Easings and paths, against values that were worked out another way.

use kineo::Ease::*;
use kineo::prelude::*;

use crate::{assert_near, refusal};

/// From Penner's equations in double precision, at 0.15, 0.4 and 0.8.
#[test]
fn easings_agree_with_the_classic_equations() {
    let table = [
        ([InSine, OutSine, InOutSine], [0.02763, 0.19098, 0.69098]),
        ([InQuad, OutQuad, InOutQuad], [0.02250, 0.16000, 0.64000]),
        ([InCubic, OutCubic, InOutCubic], [0.00337, 0.06400, 0.51200]),
        ([InQuart, OutQuart, InOutQuart], [0.00051, 0.02560, 0.40960]),
        ([InQuint, OutQuint, InOutQuint], [0.00008, 0.01024, 0.32768]),
        ([InExpo, OutExpo, InOutExpo], [0.00276, 0.01562, 0.25000]),
        ([InCirc, OutCirc, InOutCirc], [0.01131, 0.08348, 0.40000]),
        ([InBack, OutBack, InOutBack], [-0.02917, -0.09935, 0.29420]),
        ([InElastic, OutElastic, InOutElastic], [0.00138, 0.01562, -0.12500]),
        ([InBounce, OutBounce, InOutBounce], [0.05484, 0.22750, 0.69750]),
    ];
    for ([inward, outward, both], values) in table {
        for (time, value) in [0.15, 0.4, 0.8].into_iter().zip(values) {
            let found = [
                inward.at(time),
                1.0 - outward.at(1.0 - time),
                2.0 * both.at(time / 2.0),
                2.0 - 2.0 * both.at(1.0 - time / 2.0),
            ];
            assert!(found.iter().all(|it| (it - value).abs() < 2e-5), "{inward:?} at {time}: {found:?}");
        }
        assert!([inward, outward, both].iter().all(|ease| (ease.at(0.0), ease.at(1.0)) == (0.0, 1.0)));
    }
}

#[test]
fn a_bezier_easing_is_that_of_css() {
    // At the parameter ½, `ease` is at x = 0.3125 and y = 0.5375.
    assert!((Bezier(0.25, 0.1, 0.25, 1.0).at(0.3125) - 0.5375).abs() < 1e-5);
}

/// From Bernstein's polynomials, Barry and Goldman's pyramid and the B-spline basis, each cut into 200,000 lines.
#[test]
fn lengths_and_points_by_distance_agree_with_the_textbook_forms() {
    let points = [(0.0, 0.0), (10.0, 60.0), (80.0, 70.0), (100.0, 0.0)];
    let table = [
        (Curve::bezier(points).unwrap(), (151.24, [(15.721, 33.798), (63.984, 45.938)])),
        (Curve::catmull_rom(points), (210.059, [(4.974, 52.086), (70.909, 73.447)])),
        (Curve::b_spline(points), (176.477, [(12.114, 42.147), (66.382, 59.514)])),
    ];
    for (curve, (length, [quarter, later])) in table {
        assert!((curve.length() - length).abs() < 0.005, "{}", curve.length());
        for (share, point) in [(0.0, points[0]), (0.25, quarter), (0.6, later), (1.0, points[3])] {
            assert_near(curve.at(share), point, 0.005);
        }
        let strides = (0..200).map(|at| curve.at(at as f32 / 200.0).distance(curve.at((at + 1) as f32 / 200.0)));
        assert!(strides.into_iter().all(|stride| (stride * 200.0 / length - 1.0).abs() < 0.002));
    }
}

#[test]
fn a_parabola_has_the_length_of_its_closed_form() {
    // y = x² from 0 to 1, enlarged 100 times.
    let parabola = Curve::bezier([(0.0, 0.0), (50.0, 0.0), (100.0, 100.0)]).unwrap();
    assert!((parabola.length() - 25.0 * (2.0 * 5f32.sqrt() + 2f32.asinh())).abs() < 0.001);
    assert_near(parabola.direction(1.0), vec2(1.0, 2.0).normalize(), 1e-5);
}

#[test]
fn a_loop_has_no_corner_where_it_closes() {
    let square = [(0.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0), (0.0, 0.0)];
    for curve in [Curve::catmull_rom(square), Curve::b_spline(square)] {
        assert_near(curve.at(0.0), curve.at(1.0), 1e-4);
        assert_near(curve.direction(0.0), curve.direction(1.0), 1e-4);
    }
}

#[test]
fn too_few_points_or_repeated_ones_make_a_path_that_stands_still() {
    for count in 0..5 {
        let points = vec![vec2(3.0, 4.0); count];
        for curve in [Curve::lines(points.clone()), Curve::catmull_rom(points.clone()), Curve::b_spline(points.clone())]
        {
            assert_near(curve.at(0.3), points.first().copied().unwrap_or_default(), 1e-5);
        }
    }
    assert!(refusal(Curve::bezier([Vec2::ZERO; 5])).contains("but not 5"));
}
