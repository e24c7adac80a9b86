//! The settings, as a panel over the home screen or a paused game.

mod capture;
mod clash;
mod controls;
mod pages;
mod panel;
mod showroom;
mod widgets;

use flipside_core::rewards;
use flipside_shell::prelude::*;

use capture::LastRemark;

/// The page on show, by its index in [`pages::PAGES`].
#[derive(Resource, Default)]
struct OpenPage(usize);

/// The player's stars as the settings opened, which decide the finishes on offer.
#[derive(Resource, Default)]
struct Stars(u32);

/// The row of tabs, which has the focus as one thing.
#[derive(Component)]
struct Tabs;

/// The tab that opens the page with this index.
#[derive(Component)]
struct Tab(usize);

pub(super) fn plugin(app: &mut App) {
    let open = |mut page: ResMut<OpenPage>, mut stars: ResMut<Stars>, store: Res<Storage>| {
        (page.0, stars.0) = (0, rewards::stars(&store));
    };
    app.init_resource::<OpenPage>()
        .init_resource::<Stars>()
        .init_resource::<LastRemark>()
        .add_plugins(widgets::plugin)
        .add_observer(controls::activate)
        .add_systems(Startup, clash::report_stored)
        .add_systems(OnEnter(Overlay::Settings), (open, panel::spawn))
        .add_systems(
            Update,
            (
                (capture::listen, controls::steer).chain().before(FrameSet::Control),
                (panel::fill, controls::offer_hints).chain().in_set(FrameSet::Observe),
                (panel::light, panel::show_bindings, capture::advise, capture::show_clash)
                    .in_set(FrameSet::Present),
            )
                .run_if(in_state(Overlay::Settings)),
        );
}
