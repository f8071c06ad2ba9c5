//! A PDF's objects, written out one by one so that a long book is never whole in memory, and the index that ends it.

use std::io::{self, Write};

use flate2::{Compression, write::ZlibEncoder};
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};

/// Where an object is, as the three fields of a cross-reference stream.
#[derive(Clone, Copy, Default)]
struct Entry(u8, u32, u16);

pub struct File<W> {
    out: W,
    length: usize,
    /// By the objects' numbers.
    entries: Vec<Entry>,
}

/// Small objects that are compressed together.
#[derive(Default)]
pub struct Bundle {
    numbers: Vec<u32>,
    head: String,
    bodies: Vec<u8>,
}

pub struct PackedBundle {
    numbers: Vec<u32>,
    stream: Stream,
}

impl Bundle {
    pub fn add(&mut self, (number, _): ObjectId, body: &[u8]) {
        self.numbers.push(number);
        self.head += &format!("{number} {} ", self.bodies.len());
        self.bodies.extend_from_slice(body);
        self.bodies.push(b'\n');
    }

    pub fn pack(self, packer: &mut Packer) -> io::Result<PackedBundle> {
        let about =
            dictionary! { "Type" => "ObjStm", "N" => self.numbers.len() as i64, "First" => self.head.len() as i64 };
        let stream = packer.pack(about, &[self.head.as_bytes(), &self.bodies].concat())?;
        Ok(PackedBundle { numbers: self.numbers, stream })
    }
}

impl<W: Write> File<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut file = Self { out, length: 0, entries: vec![Entry(0, 0, u16::MAX)] };
        // The bytes past ASCII tell programs that the file is not text.
        file.put(b"%PDF-1.7\n%\xBB\xAD\xC0\xDE\n").map(|()| file)
    }

    pub fn object(&mut self, (number, _): ObjectId, object: impl Into<Object>) -> io::Result<()> {
        let offset = u32::try_from(self.length).map_err(|_| io::ErrorKind::FileTooLarge)?;
        self.note(number, Entry(1, offset, 0));
        self.put(&[format!("{number} 0 obj\n").as_bytes(), &spelt(object)?, b"\nendobj\n"].concat())
    }

    pub fn bundle(&mut self, id: ObjectId, bundle: PackedBundle) -> io::Result<()> {
        bundle.numbers.into_iter().zip(0..).for_each(|(number, place)| self.note(number, Entry(2, id.0, place)));
        self.object(id, bundle.stream)
    }

    pub fn end(mut self, trailer: &Dictionary, packer: &mut Packer) -> io::Result<()> {
        let number = self.entries.len() as u32;
        let offset = self.length;
        self.note(number, Entry(1, offset as u32, 0));
        let mut about =
            dictionary! { "Type" => "XRef", "Size" => number + 1, "W" => [1, 4, 2].map(Object::Integer).to_vec() };
        for key in ["Root", "Info"] {
            about.set(key, trailer.get(key.as_bytes()).map_err(io::Error::other)?.clone());
        }
        let fields = |Entry(kind, place, within): &Entry| {
            [*kind].into_iter().chain(place.to_be_bytes()).chain(within.to_be_bytes())
        };
        let index: Vec<u8> = self.entries.iter().flat_map(fields).collect();
        self.object((number, 0), packer.pack(about, &index)?)?;
        self.put(format!("startxref\n{offset}\n%%EOF\n").as_bytes())?;
        self.out.flush()
    }

    fn note(&mut self, number: u32, entry: Entry) {
        self.entries.resize(self.entries.len().max(number as usize + 1), Entry::default());
        self.entries[number as usize] = entry;
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len();
        self.out.write_all(bytes)
    }
}

/// lopdf spells out a single object only as an operand.
pub fn spelt(object: impl Into<Object>) -> io::Result<Vec<u8>> {
    Content { operations: [Operation::new("", vec![object.into()])] }.encode().map_err(io::Error::other)
}

/// Compresses streams. It is kept between them, since setting one up costs as much as packing a page.
pub struct Packer(ZlibEncoder<Vec<u8>>);

impl Packer {
    pub fn new() -> Self {
        Self(ZlibEncoder::new(Vec::new(), Compression::new(3)))
    }

    pub fn pack(&mut self, mut dictionary: Dictionary, content: &[u8]) -> io::Result<Stream> {
        self.0.write_all(content)?;
        dictionary.set("Filter", "FlateDecode");
        Ok(Stream::new(dictionary, self.0.reset(Vec::new())?).with_compression(false))
    }
}
