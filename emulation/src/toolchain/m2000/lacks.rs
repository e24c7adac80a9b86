//! The words of the real language that are missing here, by what they would need.

/// A function has its opening bracket.
const LACKS: [(&str, &str); 13] = [
    (
        "files",
        "append.doc appdir$ dir dir$ drive$( drive.serial( edit edit.doc eof( exist.dir( file$( \
         file.app$( file.name$( file.name.only$( file.path$( file.stamp( file.title$( file.type$( \
         filelen( files get html input$( load load.doc merge.doc name path$( put records( save \
         save.as save.doc seek seek( shortdir$( subdir tempname$ temporary$ text writable( write",
    ),
    (
        "graphics",
        "back background circle collide( color copy curve draw drawing fill floodfill frame \
         gradient hsl( image image( image.x( image.y( layer legend mark move path player point \
         point( polygon pos.x pos.y pset release scale.x scale.y size.x( size.y( smooth sprite \
         sprite$ step twipsx twipsy width x.twips y.twips",
    ),
    (
        "sound",
        "beep movie music play playscore score sound soundrec speech speech$( tone tune volume",
    ),
    (
        "windows and dialogues",
        "about ask$( ask( choose.color choose.font control$ desktop field help hide hwnd icon menu \
         menu$( menuitems motion settings target targets test test( window",
    ),
    ("a mouse or a joypad", "joypad joypad( mouse mouse.icon mouse.key mouse.x mouse.y scan"),
    ("threads", "after main.task part thread thread.plan threads tick"),
    ("a printer", "page printer printername$ printing"),
    ("a database", "commit compress db.provider order retrieve search table view"),
    (
        "Windows and its objects",
        "browser command$ computer$ declare dos getobject( internet memory method os$ osbit pipe \
         platform$ use user.name$ win with",
    ),
    ("machine code and addresses", "addressof assembly( execute monitor.stack varptr("),
    ("the date and time, which this machine does not keep", "now today"),
    ("complex numbers", "arg( complex conjugate( phase( polar("),
    (
        "a document's paragraphs",
        "backward( doc.unique.words( doc.words( find forward( paragraph( paragraph.index( words",
    ),
];

/// What to add to a refusal of a word in lower case, if it is known what the word needs.
pub(crate) fn need(spelling: &str) -> Option<String> {
    let word = spelling.trim_end_matches(')');
    let listed = LACKS.iter().find(|(_, words)| words.split(' ').any(|it| it == word));
    let (need, _) = listed?;
    Some(format!(", which needs {need}"))
}
