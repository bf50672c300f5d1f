//! A chat whose Pi is running has a change with its very next prompt.

use uuid::Uuid;

use super::*;
use crate::support::eventually;

struct Chat<'a> {
    shop: &'a Shop,
    id: String,
}

impl<'a> Chat<'a> {
    fn new(shop: &'a Shop) -> Self {
        Self { shop, id: Uuid::new_v4().to_string() }
    }

    /// What the model was given for `/skill:pdf`, which Pi replaces with the skill if it has it.
    async fn use_skill(&self) -> String {
        let before = self.answers().len();
        let prompt = json!({
            "type": "chat.prompt", "chatId": self.id, "requestId": Uuid::new_v4(), "text": "/skill:pdf",
            "create": { "workspace": self.shop.daemon.workspace() },
        });
        self.shop.client.ask(prompt).await;
        let watch = json!({ "type": "chat.watch", "chatId": self.id });
        eventually("the answer", async || {
            self.answers().len() > before
                && self.shop.client.ask(watch.clone()).await["state"]["attention"] == "done"
        })
        .await;
        self.answers().remove(before)
    }

    fn answers(&self) -> Vec<String> {
        let files = ignore::Walk::new(self.shop.daemon.home.agent_dir().join("sessions")).flatten();
        let stored: String = files.filter_map(|it| fs::read_to_string(it.path()).ok()).collect();
        let entries = stored.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let answers = entries.filter(|it| it["message"]["role"] == "assistant");
        answers.map(|it| text(&it["message"]["content"][0]["text"]).to_owned()).collect()
    }
}

const WITHOUT: &str = "echo: /skill:pdf";
const WITH: &str = "echo: <skill name=\"pdf\"";

async fn follows_an_install_and_an_uninstall(home: Home) {
    let shop = Shop::open_in(home, "skillspool").await;
    let chat = Chat::new(&shop);
    assert_eq!(chat.use_skill().await, WITHOUT);
    let item = shop.installed("pdf", plain_skill("pdf")).await;
    let answer = chat.use_skill().await;
    assert!(answer.starts_with(WITH) && answer.contains(text(&item["path"])), "{answer}");
    assert_eq!(shop.list(None).await, std::slice::from_ref(&item));

    shop.client.ask(uninstall(&item)).await;
    assert_eq!(chat.use_skill().await, WITHOUT);
    let commands = shop.client.ask(json!({ "type": "chat.commands.list", "chatId": chat.id })).await;
    assert!(!commands.to_string().contains("skill:pdf"), "{commands}");
}

#[tokio::test]
async fn the_next_prompt_has_a_global_skill() {
    follows_an_install_and_an_uninstall(Home::new()).await;
}

#[tokio::test]
async fn the_next_prompt_has_a_skill_from_another_global_folder() {
    follows_an_install_and_an_uninstall(Home::new().env("PC_AGENT_PI_GLOBAL_SKILLS_DIR", "~/my skills"))
        .await;
}

#[tokio::test]
async fn a_workspace_skill_waits_for_trust_and_says_so() {
    let shop = Shop::open_in(Home::new(), "skillspool").await;
    let (chat, workspace) = (Chat::new(&shop), shop.daemon.workspace());
    assert_eq!(chat.use_skill().await, WITHOUT);
    shop.market.publish("pdf", plain_skill("pdf"));
    let installed = shop.client.ask(install_in("pdf", workspace)).await;
    assert_eq!(installed["item"]["status"], json!({ "state": "untrusted", "workspace": workspace }));
    assert_eq!(chat.use_skill().await, WITHOUT);

    shop.client.ask(json!({ "type": "skills.trust", "workspace": workspace })).await;
    let answer = chat.use_skill().await;
    assert!(answer.starts_with(WITH), "{answer}");
}
