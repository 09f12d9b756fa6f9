//! The channel to a worker that runs the engine.

use super::{complaint, find};
use casewright::suite::Suite;
use casewright::tasks::Task;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use std::collections::VecDeque;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

/// How long a task whose reply is no longer wanted may hold up the next. Ending it costs a restart.
const GRACE: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Cancelled,
    Crashed(String),
}

/// What the worker is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Activity {
    pub task: &'static str,
    pub stage: String,
    /// From 0 to 1, where known.
    pub share: Option<f64>,
}

/// One worker, which runs one task at a time.
#[derive(Clone, Copy)]
pub struct Engine {
    channel: StoredValue<Channel, LocalStorage>,
    pub activity: RwSignal<Option<Activity>>,
    /// The running task's best answer so far, as JSON.
    draft: RwSignal<Option<String>>,
    /// Tasks wait until this is set.
    awake: RwSignal<bool>,
}

#[derive(Default)]
struct Channel {
    worker: Option<(Worker, Listener)>,
    running: Option<Request>,
    waiting: VecDeque<Request>,
    asked: u64,
}

type Listener = Closure<dyn Fn(MessageEvent)>;
/// Gets the answer as JSON, and the pieces that came ahead of it.
type Reply = Box<dyn FnOnce(Result<String, Failure>, Suite)>;

struct Request {
    number: u64,
    task: &'static str,
    json: String,
    /// `None` once it is outdated.
    reply: Option<Reply>,
    pieces: Suite,
}

impl Engine {
    /// Starts the worker once `awake`, so that it is ready for the first task.
    pub fn start(awake: RwSignal<bool>) -> Self {
        let engine = Self::on_demand(awake);
        Effect::new(move || _ = awake.get().then(|| engine.worker()));
        engine
    }

    /// Starts the worker with the first task.
    pub fn on_demand(awake: RwSignal<bool>) -> Self {
        let engine = Self {
            channel: StoredValue::new_local(Channel::default()),
            activity: RwSignal::new(None),
            draft: RwSignal::new(None),
            awake,
        };
        Effect::new(move || _ = awake.get().then(|| engine.advance()));
        engine
    }

    /// Runs a task. It replaces any unanswered task of the same type, whose `reply` is then never called.
    pub fn ask<T: Task>(self, task: &T, reply: impl FnOnce(Result<T::Output, Failure>) + 'static) {
        let parse = |json: String| serde_json::from_str(&json).map_err(|error| Failure::Crashed(error.to_string()));
        let whole = move |json, pieces| {
            let mut answer: T::Output = parse(json)?;
            _ = T::suite(&mut answer).map(|suite| suite.append(pieces));
            Ok(answer)
        };
        match serde_json::to_string(task) {
            Ok(json) => {
                let reply = move |answer: Result<_, _>, pieces| reply(answer.and_then(|json| whole(json, pieces)));
                self.enqueue(T::NAME, json, Box::new(reply));
            }
            Err(error) => reply(Err(Failure::Crashed(error.to_string()))),
        }
    }

    /// Ends the running task and those that wait.
    pub fn cancel(self) {
        let waiting = std::mem::take(&mut self.channel.write_value().waiting);
        if self.channel.read_value().running.is_some() {
            self.stop(Failure::Cancelled);
            _ = self.worker();
        }
        self.advance();
        waiting
            .into_iter()
            .filter_map(|request| request.reply)
            .for_each(|reply| reply(Err(Failure::Cancelled), Suite::default()));
    }

    /// The best answer so far, while a task of this type runs and has one.
    pub fn draft<T: Task>(self) -> Option<T::Output> {
        let draft = self.draft.read();
        let is_running = self.channel.read_value().running.as_ref().is_some_and(|running| running.task == T::NAME);
        serde_json::from_str(draft.as_ref().filter(|_| is_running)?).ok()
    }

    /// Ends the running task with its best answer so far; without one, as `cancel`.
    pub fn settle(self) {
        let Some(json) = self.draft.get_untracked() else { return self.cancel() };
        self.end_worker();
        // A draft is whole by itself.
        self.channel.write_value().running.iter_mut().for_each(|request| request.pieces = Suite::default());
        self.finish(Ok(json));
        _ = self.worker();
    }

    fn enqueue(self, task: &'static str, json: String, reply: Reply) {
        let mut channel = self.channel.write_value();
        channel.asked += 1;
        let request = Request { number: channel.asked, task, json, reply: Some(reply), pieces: Suite::default() };
        channel.waiting.retain(|other| other.task != task);
        channel.waiting.push_back(request);
        if let Some(outdated) = channel.running.as_mut().filter(|running| running.task == task) {
            outdated.reply = None;
            let number = outdated.number;
            let stuck = move || self.channel.read_value().running.as_ref().is_some_and(|still| still.number == number);
            set_timeout(move || _ = stuck().then(|| self.stop(Failure::Cancelled)), GRACE);
        }
        drop(channel);
        self.advance();
    }

    /// Starts the next task, if the worker is free.
    fn advance(self) {
        let mut channel = self.channel.write_value();
        if channel.running.is_some() {
            return;
        }
        self.activity
            .set(channel.waiting.front().map(|request| Activity { task: request.task, ..Activity::default() }));
        channel.running = channel.waiting.pop_front_if(|_| self.awake.get_untracked());
        let Some(request) = &channel.running else { return };
        let message = Array::of2(&request.task.into(), &request.json.as_str().into());
        drop(channel);
        if let Err(error) = self.worker().and_then(|worker| worker.post_message(&message)) {
            self.stop(Failure::Crashed(complaint(&error)));
        }
    }

    fn worker(self) -> Result<Worker, JsValue> {
        if let Some((worker, _)) = &self.channel.read_value().worker {
            return Ok(worker.clone());
        }
        // The page names the worker of its own build.
        let address = find("meta[name=worker]").and_then(|meta| meta.get_attribute("content")).unwrap_or_default();
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&address, &options)?;
        let listener = Listener::new(move |event: MessageEvent| self.receive(&event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        self.channel.write_value().worker = Some((worker.clone(), listener));
        Ok(worker)
    }

    fn receive(self, event: &MessageEvent) {
        if event.type_() == "error" {
            return self.stop(Failure::Crashed("it could not be loaded".to_owned()));
        }
        let message: Array = event.data().unchecked_into();
        let text = |index| message.get(index).as_string().unwrap_or_default();
        match text(0).as_str() {
            "done" => self.finish(Ok(text(1))),
            "piece" => {
                let json =
                    String::from_utf8(message.get(1).unchecked_into::<Uint8Array>().to_vec()).unwrap_or_default();
                match serde_json::from_str(&json) {
                    Ok(piece) => _ = self.channel.write_value().running.as_mut().map(|own| own.pieces.append(piece)),
                    Err(error) => self.stop(Failure::Crashed(error.to_string())),
                }
            }
            "draft" => self.draft.set(Some(text(1))),
            "progress" => {
                let [done, total] = [2, 3].map(|index| message.get(index).as_f64().unwrap_or(0.0));
                let share = (total > 0.0).then(|| done / total);
                self.activity.update(|now| *now = now.take().map(|now| Activity { stage: text(1), share, ..now }));
            }
            _ => self.stop(Failure::Crashed(text(1))),
        }
    }

    fn stop(self, failure: Failure) {
        self.end_worker();
        self.finish(Err(failure));
    }

    /// The next task starts a new one.
    fn end_worker(self) {
        if let Some((worker, _)) = self.channel.write_value().worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }

    fn finish(self, answer: Result<String, Failure>) {
        self.draft.maybe_update(|draft| draft.take().is_some());
        let request = self.channel.write_value().running.take();
        self.advance();
        if let Some(Request { reply: Some(reply), pieces, .. }) = request {
            reply(answer, pieces);
        }
    }
}
